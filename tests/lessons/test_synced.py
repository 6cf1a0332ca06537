"""A function that a lesson shows as the library's own must be one that the library runs."""

import os
import subprocess
import sys

from course_files import LESSONS, cells

PUBLIC_CALLS = """
import sys, warnings, classifierlab as cl
X, y = cl.load("iris")
models, ran = [cl.Perceptron(2), cl.AdaBoost(n_estimators=2)], set()
warnings.simplefilter("ignore")
sys.setprofile(lambda frame, *_: ran.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}"))
for model in models:
    model.fit(X, y).predict(X)
sys.setprofile(None)
print(*ran)
"""


def test_every_synced_function_runs_in_a_public_call():
    settings = [
        cell.metadata.get("classifierlab", {}) for name in LESSONS for cell in cells("notebooks", name)
    ]
    synced = {f"classifierlab.{each['sync']}" for each in settings if "sync" in each}
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    ran = subprocess.check_output([sys.executable, "-c", PUBLIC_CALLS], env=uncompiled, text=True).split()
    assert synced and synced - set(ran) == set()
