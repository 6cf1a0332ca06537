"""What runs in the student's process. It holds no expected value or mark, and is never trusted."""
