draw_processes <- function(points) {
  parts <- c("The operation alone", "Whole process", "The library's command")
  # A process and its command often take the same time, and would hide each other.
  points$lift <- c(0, 0.2, -0.25)[match(points$part, parts)]
  figure <- row_figure(points)
  figure$plot <- figure$plot +
    value_texts() +
    geom_line(aes(group = .data$row), linewidth = 0.2) +
    geom_linerange(
      aes(xmin = .data$low, xmax = .data$high, nudge_y = .data$lift),
      position = "nudge", na.rm = TRUE
    ) +
    geom_point(
      aes(shape = .data$part, nudge_y = .data$lift),
      position = "nudge", size = 1.6, fill = "white"
    ) +
    scale_shape_manual(NULL, breaks = parts, values = stats::setNames(c(16, 15, 24), parts)) +
    scale_colour_identity() +
    log_axis("Time (logarithmic)", time_labels, figure$panel_inches, room = 0.55) +
    theme_sigbench() +
    figure$layout +
    theme(legend.position = "bottom")
  figure$height <- figure$height + legend_inches(3)
  figure
}
