"""Metrics that need a pretrained model. Only this package imports torch, and late."""
