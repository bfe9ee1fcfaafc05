"""Shows a camera or a clip with the hands boxed: python live_detector.py [CAMERA|CLIP]"""

import sys

import cv2
import pygame

import janken

GREEN = (120, 230, 90)


def main(source: str) -> None:
    detector = janken.Detector()
    camera = cv2.VideoCapture(int(source) if source.isdecimal() else source)
    if not camera.isOpened():
        sys.exit(f"{source}: does not open")
    pygame.display.init()
    while (frame := camera.read()[1]) is not None and not pygame.event.get(pygame.QUIT):
        for hand in detector.detect(frame):
            x1, y1, x2, y2 = map(round, hand.box)
            cv2.rectangle(frame, (x1, y1), (x2, y2), GREEN, 3)
            cv2.putText(frame, f"{hand.label} {hand.score:.0%}", (x1, y1 - 8), 0, 0.8, GREEN, 2)
            print(hand.label, hand.score, hand.box)
        size = frame.shape[1], frame.shape[0]
        screen = pygame.display.get_surface() or pygame.display.set_mode(size)
        screen.blit(pygame.image.frombuffer(frame.data, size, "BGR"), (0, 0))
        pygame.display.flip()
    camera.release()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "0")
