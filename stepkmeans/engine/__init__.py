"""k-means itself, on NumPy alone. Start reading at lloyd.py."""
