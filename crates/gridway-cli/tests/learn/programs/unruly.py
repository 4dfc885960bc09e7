"""Programs that misbehave. Usage: unruly.py HOW [FILE]. FILE gets the ids of their processes."""

import os
import subprocess
import sys
import time


def leave_child():
    """The child keeps both pipes open."""
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)"])
    with open(sys.argv[2], "a") as ids:
        print(os.getpid(), child.pid, file=ids)


how = sys.argv[1]
if how == "hang":
    leave_child()
    time.sleep(120)
elif how == "leave-child":
    leave_child()
    print(-1)
elif how == "flood":
    while True:
        sys.stdout.write("x" * 65536)
elif how == "flood-errors":
    sys.stderr.write("noise\n" * 200_000 + "\x1b[2Jthe last words\n")
    sys.exit(3)
elif how == "cp949":
    sys.stderr.buffer.write("인덱스가 범위를 벗어났습니다".encode("cp949"))
    sys.exit(1)
elif how == "korean":
    print("답", sys.stdin.read().split()[-1])
elif how == "ignore-input":
    print(-1)
elif how == "chatter":
    print("reading")
    print(sys.stdin.read().split()[-1])
elif how == "hog":
    sys.stdin.read()
    hoard = b"x" * (200 << 20)
    if os.name == "nt":
        time.sleep(1)  # Wine, unlike Windows, forgets the peak of a process that has ended.
    print(-1)
