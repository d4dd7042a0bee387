# A map has its own colours, since cases of one scheme may be neighbours on it. They are Okabe and
# Ito's, then Tol's.
map_colours <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#332288", "#882255", "#999933", "#56B4E9"
)
margin_steps <- c("under 1.1×" = 1, "1.1 to 1.5×" = 1.1, "1.5 to 3×" = 1.5, "over 3×" = 3)

middle_tile <- function(region) {
  away <- function(values) (log(values) - mean(log(values)))^2
  region[which.min(away(region$x) + away(region$y)), ]
}

draw_map <- function(points) {
  # Number the regions, so that the map can be read in black and white.
  points$number <- match(points$label, unique(points$label))
  numbered <- fitted(paste0(points$number, ": ", points$label), 0.8 * sheet$inches)
  points$label <- factor(numbered, unique(numbered))
  regions <- split(points, list(points$panel, points$label), drop = TRUE)
  points$lead <- factor(findInterval(points$margin, margin_steps[-1]), 0:3, names(margin_steps))
  columns <- min(2 - sheet$narrow, nlevels(points$panel))
  below <- columns > 1 || sheet$for_print
  lead_rows <- if (below) 1 + sheet$narrow else 4
  ratio_axis <- function(scale, name) scale(name, labels = plain_number, expand = c(0, 0))
  plot <- ggplot(points, aes(.data$x, .data$y)) +
    geom_tile(aes(fill = .data$label, alpha = .data$lead), show.legend = TRUE) +
    geom_point(data = points[points$within_noise, ], size = 0.25, colour = ink) +
    geom_label(
      aes(label = .data$number), do.call(rbind, lapply(regions, middle_tile)),
      family = font, size = sheet$small, size.unit = "pt", linewidth = 0,
      label.padding = unit(1.5, "pt"), vjust = "inward", hjust = "inward"
    ) +
    facet_wrap(vars(.data$panel), ncol = columns) +
    scale_fill_manual("Cheapest", values = rep_len(map_colours, nlevels(points$label))) +
    scale_alpha_manual("Runner-up costs", values = c(0.25, 0.5, 0.75, 1), drop = FALSE) +
    guides(fill = guide_legend(order = 1, ncol = 1 + (columns > 1 && sheet$inches > 6))) +
    guides(alpha = guide_legend(override.aes = list(fill = ink), nrow = lead_rows)) +
    ratio_axis(scale_x_log10, "Verifications per signature") +
    ratio_axis(scale_y_log10, levels(points$column)) +
    theme_sigbench() +
    theme(
      aspect.ratio = 1, legend.position = if (below) "bottom" else "right", legend.box = "vertical",
      legend.key.size = unit(11, "pt"), legend.direction = "vertical",
      panel.grid.major = element_blank(), panel.spacing = unit(20, "pt"),
      plot.margin = margin(4, 14, 4, 1)
    )
  legends <- below * (1.1 + 0.17 * nlevels(points$label))
  side <- min(3, sheet$inches / columns - 0.3)
  list(plot = plot, height = 0.6 + legends + side * ceiling(nlevels(points$panel) / columns))
}
