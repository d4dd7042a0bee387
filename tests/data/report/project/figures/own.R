# The axis title is not ASCII, on purpose.
draw <- function(rows) {
  ggplot(subset(rows, metric == "ns"), aes(value, label)) +
    geom_point() +
    xlab("Own axis in µs")
}
