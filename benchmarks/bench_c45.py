"""C45 beside a warm J48. Needs Debian's weka and a JDK. Further ARFF files may be named as arguments.

Our time starts from the DataFrame. J48's starts from its parsed Instances, and leaves out the processor time
of Java's compiler and garbage collector threads.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path

import classifierlab as cl
from classifierlab.material import material
from timing import heading, seconds

if __name__ == "__main__":
    files = [material("data") / f"{name}.arff" for name in ("segment", "credit-g", "kr-vs-kp", "vote")]
    command = ["java", "-cp", "/usr/share/java/weka.jar", str(Path(__file__).with_name("TimeJ48.java"))]
    heading("C45 fit", "J48")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as java:
        for file in [*files, *map(Path, sys.argv[1:])]:
            print(file, file=java.stdin, flush=True)
            n_leaves, theirs = map(float, java.stdout.readline().split())
            table, tree = cl.read_table(file), cl.C45()
            (mine,) = seconds(partial(tree.fit, table.iloc[:, :-1], table.iloc[:, -1]), budget=1)
            assert tree.n_leaves_ == n_leaves, "The two did not do the same work."
            print(
                f"| {file.stem} | {mine * 1000:,.1f} ms | {theirs * 1000:,.1f} ms | {theirs / mine:.2f} | 2 |"
            )
