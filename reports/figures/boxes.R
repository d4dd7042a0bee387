draw_boxes <- function(points) {
  figure <- row_figure(points, free_x = TRUE)
  figure$plot <- figure$plot +
    geom_boxplot(
      aes(
        xmin = .data$minimum, xlower = .data$q1, xmiddle = .data$value, xupper = .data$q3,
        xmax = .data$p99
      ),
      stat = "identity", orientation = "y", width = 0.6, linewidth = 0.3, staplewidth = 0.6
    ) +
    scale_colour_identity() +
    log_axis("Time of one call (logarithmic)", time_labels, figure$panel_inches) +
    theme_sigbench() +
    figure$layout
  figure
}
