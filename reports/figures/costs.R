draw_costs <- function(points) {
  labelled_rows(points, "Time of one call (logarithmic)", time_labels)
}
