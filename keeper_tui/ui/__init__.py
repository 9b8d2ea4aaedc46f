"""The full-screen app. It never asks which system it is showing."""
