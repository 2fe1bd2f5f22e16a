# Writes tiers.csv (simulated) and more_results.json. Run it in this folder: Rscript more_results.R
suppressMessages({ library(caret); library(pROC); library(nnet); library(jsonlite) })

set.seed(8)
n <- 300
tiers <- data.frame(visits = rpois(n, 6), spend = round(rnorm(n, 50, 15), 1),
                    region = sample(c("east", "north", "west"), n, TRUE))
odds <- with(tiers, exp(cbind(0, -5.5 + 0.09 * spend, -2.5 + 0.35 * visits + 0.7 * (region == "west"))))
tiers$tier <- factor(apply(odds, 1, function(w) sample(c("basic", "gold", "plus"), 1, prob = w)))
tiers$fold <- createFolds(tiers$tier, 5, list = FALSE)
write.csv(tiers, "tiers.csv", row.names = FALSE, quote = FALSE)

fit <- function(rows) multinom(tier ~ visits + spend + region, rows, trace = FALSE, reltol = 1e-16, maxit = 5000)
judge <- function(model, rows) {
  p <- predict(model, rows, "probs")
  matrix <- confusionMatrix(predict(model, rows), rows$tier)
  rates <- as.data.frame(matrix$byClass[, c("Sensitivity", "Specificity", "Precision", "Neg Pred Value", "F1")])
  names(rates) <- c("sensitivity", "specificity", "precision", "npv", "f1")
  auc <- sapply(colnames(p), function(class)
    as.numeric(ci.auc(roc(rows$tier == class, p[, class], direction = "<", quiet = TRUE), method = "delong")))
  list(accuracy = unname(matrix$overall["Accuracy"]), table = unclass(t(matrix$table)), rates = as.list(rates),
       low = auc[1, ], auc = auc[2, ], high = auc[3, ], probabilities = unname(p))
}

line <- read.csv("line.csv")
line_folds <- lapply(0:4, function(k) {
  out <- (seq_len(nrow(line)) - 1) %% 5 == k
  p <- predict(lm(y ~ x, line[!out, ]), line[out, ])
  list(rmse = RMSE(p, line$y[out]), mae = MAE(p, line$y[out]), r2 = R2(p, line$y[out], form = "traditional"))
})

write_json(list(
  R = R.version.string,
  packages = sapply(c("caret", "pROC", "nnet"), function(p) as.character(packageVersion(p)), simplify = FALSE),
  tier_folds = lapply(1:5, function(k) judge(fit(tiers[tiers$fold != k, ]), tiers[tiers$fold == k, ])),
  line_folds = line_folds
), "more_results.json", digits = 12, auto_unbox = TRUE)
