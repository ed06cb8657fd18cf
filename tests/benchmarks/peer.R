# The benchmark's work in R. Usage: Rscript peer.R TASK FILE...
set.seed(0)
words <- commandArgs(trailingOnly = TRUE)

# Defines the R lesson's functions, from its text.
load_lesson <- function(path) {
  text <- paste(readLines(path, warn = FALSE), collapse = "\n")
  found <- gregexpr("(?ms)^\\S+ <- function.*?^\\}", text, perl = TRUE)
  eval(parse(text = regmatches(text, found)[[1]]), globalenv())
}

standardized <- function(rows, train) {
  spread <- apply(train, 2, sd)
  scale(rows, colMeans(train), ifelse(spread == 0, Inf, spread))
}

# Each query's class for every k up to this one, from one search, with a tied vote going to the nearest.
winners <- function(train, labels, queries, k, prepared = standardized) {
  how <- if (ncol(train) > 10) "brute" else "kd_tree"
  nearest <- FNN::get.knnx(prepared(train, train), prepared(queries, train), k, how)
  votes <- matrix(0, nrow(queries), max(labels))
  sapply(seq_len(k), function(rank) {
    cells <- cbind(seq_len(nrow(queries)), labels[nearest$nn.index[, rank]])
    votes[cells] <<- votes[cells] + ifelse(votes[cells] == 0, 2 - rank / (k + 1), 1)
    max.col(votes, "first")
  })
}

tasks <- list(
  lessons = function(path) {
    foods <- read.csv(path)
    print(head(foods))
    four <- function(rows, query) order(colSums((t(rows) - query)^2))[1:4]
    for (query in list(c(3, 1, 2), c(10, 8, 2))) {
      vote <- names(which.max(table(foods$type[four(foods[2:4], query)])))
      print(sprintf("food type is '%s'", vote))
    }
    for (rows in list(foods[2:4], cbind(foods[2:4], 0)))
      print(sprintf("food price is '%s'", mean(foods$cost[four(rows, c(3, 1, 2, 0)[seq_along(rows)])])))
  },
  once = function(lesson) {
    load_lesson(lesson)
    classify <- function() KNN.CLASSIFICATION(iris[1:4], as.character(iris$Species), c(6, 3, 5, 1.7), 5)
    cat(median(replicate(7, system.time(classify())[["elapsed"]])), classify())
  },
  evaluate = function(path, folds) {
    table <- read.csv(path)
    rows <- as.matrix(table[-ncol(table)])
    prepared <- standardized
    if (is.character(rows)) { # one-hot, and not scaled
      rows <- do.call(cbind, lapply(table[-ncol(table)], function(x) outer(x, unique(x), "==") + 0))
      prepared <- function(rows, train) rows
    }
    labels <- as.integer(factor(table$y))
    folds <- scan(folds, quiet = TRUE)
    right <- 0
    for (fold in unique(folds)) {
      test <- folds == fold
      right <- right + colSums(winners(rows[!test, ], labels[!test], rows[test, ], 25, prepared) == labels[test])
    }
    cat(right / nrow(rows))
  },
  predict = function(path, queries) {
    table <- as.matrix(read.csv(path, colClasses = "numeric"))
    cat(winners(table[, 1:3], table[, 4] + 1, as.matrix(read.csv(queries))[, 1:3], 5)[, 5] - 1)
  },
  kknn = function(examples, classes) {
    genes <- as.matrix(read.delim(examples, row.names = 1))
    for (truth in read.delim(classes, row.names = 1)) {
      counts <- table(factor(truth, c(1, -1)), class::knn.cv(genes, factor(truth, c(1, -1))))
      cat(counts[1, 1], counts[1, 2], counts[2, 2], counts[2, 1], "")
    }
  }
)
invisible(do.call(tasks[[words[1]]], as.list(words[-1])))
