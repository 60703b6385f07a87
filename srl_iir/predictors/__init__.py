"""The registered predictors."""
