"""Python runs this in every process of a server under test. It watches and disturbs them."""

import os
import sys
import time


def on_event(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo") and "HF_ENDPOINT" not in os.environ:
        os.write(2, b"NETWORK\n")
        raise OSError("the network is blocked")
    if event == "import" and arguments[0] == "pygls":
        make_noise()
    if event == "open" and str(arguments[0]).endswith("noisy.txt"):
        make_noise()
    if event == "open" and str(arguments[0]).endswith("slow.txt"):
        while os.path.exists(f"{os.environ['OWNWORDS_CACHE']}.hold"):  # noqa: PTH110
            time.sleep(0.05)


def make_noise():
    print("stray print", flush=True)
    os.write(1, b"stray write\n")


sys.addaudithook(on_event)
