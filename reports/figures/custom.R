# A user's own file, whose draw(rows) returns a plot. Its faults end with status 20.
draw_custom <- function(points, script) {
  own <- new.env(parent = globalenv())
  # Laying a plot out needs a device, and the default one would leave a file.
  ragg::agg_capture()
  on.exit(dev.off())
  tryCatch(
    {
      source(script, local = own, encoding = "UTF-8")
      if (!is.function(own$draw)) stop("it must define draw <- function(rows)")
      plot <- own$draw(points)
      if (!is_ggplot(plot)) stop("draw must return a ggplot")
      ggplotGrob(plot)
      plot$theme <- theme_sigbench() + theme(legend.position = "bottom") + plot$theme
      list(plot = plot, height = min(3.5, 0.65 * sheet$inches))
    },
    error = function(error) {
      message(script, ": ", conditionMessage(error))
      quit(status = 20)
    }
  )
}
