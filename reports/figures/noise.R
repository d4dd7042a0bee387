draw_noise <- function(points) {
  figure <- row_figure(points, free_x = TRUE, titled = TRUE)
  percent <- function(ratios) sub("^\\+0%", "0", sprintf("%+g%%", signif(100 * (ratios - 1), 3)))
  figure$plot <- figure$plot +
    geom_vline(xintercept = 1, colour = faint_ink, linewidth = 0.3) +
    marks() +
    scale_x_continuous(
      name = "Difference from itself",
      labels = percent,
      breaks = function(limits) 1 + pretty(limits - 1, n = 4),
      guide = guide_axis(check.overlap = TRUE)
    ) +
    figure$layout +
    theme(panel.spacing.x = unit(22, "pt"))
  figure
}
