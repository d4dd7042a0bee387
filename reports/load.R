# Loads all of the report's code. Source it with chdir = TRUE.

suppressPackageStartupMessages({
  library(ggplot2)
  library(htmltools)
})

shared <- c("theme.R", "scales.R", "rows.R", "saving.R", "calculator.R", "page.R")
for (file in c(shared, Sys.glob("figures/*.R"))) {
  source(file, encoding = "UTF-8")
}
