draw_success <- function(points) {
  points$facet <- points$column
  columns <- min(2 - sheet$narrow, nlevels(points$facet))
  plot <- ggplot(points, aes(.data$x, .data$value, colour = .data$colour)) +
    geom_line(aes(y = .data$expected), colour = faint_ink, linetype = "22", na.rm = TRUE) +
    geom_line() +
    geom_point(size = 1.8) +
    facet_wrap(vars(.data$facet), ncol = columns, scales = "free_x") +
    scale_x_continuous("Signatures seen", labels = function(x) format(x, big.mark = ",")) +
    scale_y_continuous("Forgeries accepted", labels = scales::percent, limits = c(0, 1)) +
    scale_colour_identity() +
    theme_sigbench()
  list(plot = plot, height = 0.4 + 1.9 * ceiling(nlevels(points$facet) / columns))
}
