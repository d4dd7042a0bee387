draw_sizes <- function(points) {
  labelled_rows(points, "Size (logarithmic)", byte_labels)
}
