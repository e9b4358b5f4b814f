"""The forms that an answer can take. Each finds an output's answer and grades it."""
