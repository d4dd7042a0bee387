draw <- function(rows) {
  times <- subset(rows, metric == "ns")
  stopifnot(nrow(times) > 0, all(times$low <= times$high), all(times$n > 0))
  ggplot(times, aes(value, label, xmin = low, xmax = high, shape = op, colour = I(colour))) +
    geom_pointrange()
}
