draw_ratios <- function(points) {
  baseline <- geom_vline(xintercept = 1, colour = faint_ink, linewidth = 0.3, linetype = "22")
  labelled_rows(points, "Time over the baseline's (logarithmic)", ratio_labels, baseline)
}
