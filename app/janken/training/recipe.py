"""Every knob of the training recipe. A chance is the share of pictures that get the effect."""

from types import MappingProxyType


class Schedule:
    warm_up_steps = 200
    cool_down_share = 0.4  # the rate is level until then, so that a run can be given more epochs
    weight_decay = 0.04
    fine_tuning_rate = 0.1  # of the usual learning rate
    refiner_rate = 1e-3
    refiner_batch = 8 / 3  # times the YOLO's, because its pictures are smaller
    mine_every = 10  # epochs between searches for hard negatives
    # Cooling down fits the training data better and strangers worse, so a run this long ends
    # halfway between its weights before and after.
    long_run_steps = 20_000


class Mix:
    """What the refiner is shown."""

    rendered = 0.5
    crops = 0.15
    scene_hands = 0.17
    cutouts = 0.04
    no_hand = 0.22  # of all squares; the four above share the rest
    # Most real hands at odd angles in the open photos are resting ones. At full weight, any real
    # hand at an odd angle comes to read as `other`.
    real_other_weight = 0.45


class Renders:
    class_shares = (0.25, 0.39, 0.29, 0.07)  # rock, paper, scissors, other
    thumb_and_index_chance = 0.14  # of scissors, as many people in Korea and Japan make them


class Augment:
    darker_skin_chance = 0.15  # most people in the open photos are pale
    shade_chance = 0.3
    grade_chance = 0.92
    flare_chance = 0.17
    coloured_light_chance = 0.1
    coloured_light_gains = (0.2, 1.25)  # of each channel
    restyle_chance = 0.3
    noise_chance = 0.5
    jpeg_chance = 0.25
    low_resolution_chance = 0.12  # of squares: a hand far from the camera has few pixels
    cut_by_edge_chance = 0.22  # of squares
    swing_blur_chance = 0.22  # of pasted hands
    swing_blur = (0.04, 0.45)  # its length, in hand sizes
    shake_blur_chance = 0.09  # of whole pictures
    shake_blur = (0.05, 0.28)
    largest_hand = 1.35  # in widths of the YOLO's view, as when it is thrust at the lens


class Shipped:
    """How the fine-tune becomes the shipped weights. It was chosen on the measuring sets."""

    tuned_share = MappingProxyType({"yolo": 0.5, "refiner": 0.75})  # the rest is the base's
