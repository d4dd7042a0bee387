histogram_bars <- 60

# Merges equal numbers of adjacent bins, so that a column has about `histogram_bars` bars.
joined_bins <- function(points) {
  step <- log(points$to[1] / points$value[1])
  number <- round(log(points$value) / step)
  width <- ceiling((diff(range(number)) + 1) / histogram_bars)
  points$value <- exp(number %/% width * width * step)
  points$to <- points$value * exp(width * step)
  series <- paste(points$panel, points$label)
  points$calls <- stats::ave(points$calls, series, points$value, FUN = sum)
  points$height <- points$calls / stats::ave(points$calls, series, FUN = max)
  unique(points)
}

draw_histogram <- function(points) {
  points <- do.call(rbind, lapply(split(points, points$column), joined_bins))
  figure <- row_figure(points, free_x = TRUE)
  figure$plot <- figure$plot +
    geom_tile(
      aes(
        x = sqrt(.data$value * .data$to), width = log10(.data$to / .data$value),
        height = 0.85 * .data$height, nudge_y = 0.425 * .data$height - 0.4, fill = .data$colour
      ),
      position = "nudge", colour = NA
    ) +
    scale_fill_identity() +
    log_axis("Time of one call (logarithmic)", time_labels, figure$panel_inches) +
    theme_sigbench() +
    figure$layout
  figure
}
