energy_parts <- c(
  cryptography = "#882255", reading = "#DDCC77", sensor = "#4E9E62", sleep = "#DFE5EB"
)

draw_energy <- function(points) {
  points$part <- factor(points$part, names(energy_parts))
  points$high <- stats::ave(points$value, points$panel, points$label, FUN = sum)
  points$text[points$part != "sleep"] <- ""
  figure <- row_figure(points)
  room <- text_inches(points$text, sheet$small) + 0.15
  figure$plot <- figure$plot +
    geom_col(
      aes(fill = .data$part),
      colour = NA, width = 0.7, position = position_stack(reverse = TRUE)
    ) +
    value_texts() +
    scale_fill_manual(NULL, values = energy_parts) +
    scale_x_continuous(
      name = "Joules in one sampling period (modelled)",
      expand = expansion(mult = c(0, room / max(1, figure$panel_inches - room)))
    ) +
    theme_sigbench() +
    figure$layout +
    theme(legend.position = "bottom", legend.key.size = unit(9, "pt"))
  figure$height <- figure$height + legend_inches(4)
  figure
}
