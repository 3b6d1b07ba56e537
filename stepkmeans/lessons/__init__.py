"""Results as documents. These modules know k-means and the words for it, and no file format."""
