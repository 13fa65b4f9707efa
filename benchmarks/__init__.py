"""Scripts that measure the product. Run each from the root: python -m benchmarks.NAME"""
