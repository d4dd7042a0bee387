# Runs a user's own R, whose draw(rows) returns a plot. `code` is the text of the file `script`.
# If that code fails, R exits with status 20, which sigbench reports as wrong input.
draw_custom <- function(points, script, code) {
  own <- new.env(parent = globalenv())
  # Laying a plot out needs a device, and the default one would leave a file.
  ragg::agg_capture()
  on.exit(dev.off())
  tryCatch(
    {
      source(exprs = parse(text = code, encoding = "UTF-8"), local = own)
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
