"""Plays through a robot hand on a serial port: python robot_hand.py PORT [CAMERA|CLIP]

It needs pyserial. PORT is a name such as COM3 or /dev/ttyACM0, or loop:// to try it with no robot.
The robot gets one line for each move: `ready paper` before the chant, so that its servos have time;
`pump` on each beat; and `throw` on the last.
"""

import sys

import serial

import janken


def play(robot: serial.Serial, source: str) -> None:
    for event in janken.play(source, tempo="normal"):
        if event.kind == "chosen":
            robot.write(f"ready {event.computer}\n".encode())
        elif event.kind == "beat":
            robot.write(b"throw\n" if event.is_last else b"pump\n")
        elif event.kind == "result":
            print(f"you: {event.player}, robot: {event.computer}, result: {event.result}")
            print(robot.read(robot.in_waiting).decode(errors="replace"), end="")  # its replies


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        with serial.serial_for_url(sys.argv[1], 115200) as port:
            play(port, sys.argv[2] if len(sys.argv) > 2 else "0")
    except (janken.InputError, serial.SerialException) as error:
        sys.exit(str(error))
