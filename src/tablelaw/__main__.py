"""The program as a process of its own."""

import gc


def run() -> None:
    # Most commands end in a moment, and would spend a tenth of it collecting no garbage.
    gc.set_threshold(200_000)
    from tablelaw.cli import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
