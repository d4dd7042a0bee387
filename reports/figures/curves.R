# Draws a line for each case, labelled at one end, so that it reads without a legend or colour.
draw_curves <- function(points, x_title, y_title, rate = FALSE, named_first = FALSE) {
  # Zero has no logarithm, so place it one step before the smallest other value.
  values <- sort(unique(points$x[points$x > 0]))
  before <- if (length(values) > 1) values[1]^2 / values[2] else max(values, 2) / 2
  points$x[points$x == 0] <- before
  points$label <- fitted(points$label, 0.36 * sheet$inches, sheet$small)
  points$facet <- facet_titles(points)
  points <- points[order(points$x), ]
  ticks <- unique(points[c("x", "x_label")])
  lines <- split(points, list(points$facet, points$label), drop = TRUE)
  ends <- do.call(rbind, lapply(lines, if (named_first) utils::head else utils::tail, 1))
  side <- if (named_first) -1 else 1
  steps <- do.call(rbind, lapply(lines, function(line) {
    cbind(line[-1, ], from_x = utils::head(line$x, -1), from = utils::head(line$value, -1))
  }))
  span <- max(0.1, diff(log10(range(points$x))))
  room <- text_inches(points$label, sheet$small) + 0.5
  used <- max(1, sheet$inches - 1.1 - room)
  panel_inches <- max(2.1, 0.34 * max(table(ends$facet)))

  plot <- ggplot(points, aes(.data$x, .data$value, colour = .data$colour)) +
    geom_segment(aes(xend = .data$from_x, yend = .data$from, linetype = .data$kind), steps) +
    geom_linerange(aes(ymin = .data$low, ymax = .data$high), linewidth = 0.6, na.rm = TRUE) +
    geom_point(aes(shape = .data$kind), size = 1.8, fill = "white") +
    ggrepel::geom_text_repel(
      aes(label = .data$label), ends,
      colour = ink, family = font, size = sheet$small / .pt, seed = 1, max.overlaps = Inf,
      direction = "y", hjust = (1 - side) / 2, nudge_x = side * 0.25 * span / used,
      box.padding = 0.12,
      min.segment.length = 0, segment.colour = faint_ink, segment.size = 0.15,
      max.time = 60, max.iter = 5000
    ) +
    facet_wrap(vars(.data$facet), ncol = 1, scales = "free_y") +
    scale_x_log10(
      name = x_title, breaks = ticks$x, labels = ticks$x_label,
      expand = expansion(mult = (if (named_first) rev else c)(c(0.15, room)) / used),
      guide = guide_axis(check.overlap = TRUE)
    ) +
    scale_y_log10(
      name = y_title, labels = if (rate) plain_number else time_labels,
      breaks = log_breaks(panel_inches, apart = 0.25),
      expand = expansion(mult = 0.07, add = 0.02)
    ) +
    scale_shape_manual(values = c(measured = 16, extrapolated = 21, modelled = 21)) +
    scale_linetype_manual(values = c(measured = "solid", extrapolated = "22", modelled = "22")) +
    scale_colour_identity() +
    theme_sigbench()
  list(plot = plot, height = 0.5 + (panel_inches + 0.25) * nlevels(points$facet))
}
