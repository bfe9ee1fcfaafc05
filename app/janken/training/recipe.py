"""Every knob of the training recipe. A chance is the share of pictures that get the effect."""

from types import MappingProxyType

from janken.vision.spec import ArbiterSpec, LabelRule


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
    """What the refiner and the arbiter are shown."""

    rendered = 0.5
    crops = 0.15
    scene_hands = 0.17
    cutouts = 0.04
    no_hand = 0.22  # of all squares; the four above share the rest
    mined = 0.68  # of those without a hand; at most 0.83, and rooms make up the difference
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
    loose_framing_chance = 0.2  # of squares: cut about last frame's box
    real_skin_chance = 0.45  # of pasted hands: coloured like a patch of real skin
    camouflage_chance = 0.15  # of the others: coloured like what they cover
    largest_hand = 1.35  # in widths of the YOLO's view, as when it is thrust at the lens


class Arbiter:
    side = 112
    pretrained = "vit_small_patch14_dinov2.lvd142m"
    frozen_blocks = 4
    batch = 32
    rate = 1.2e-4  # of the last block
    rate_decay = 0.85  # from each block to the one before
    head_rate = 8.0  # times the last block's
    # It is shown a thirtieth as many squares as the refiner was, so few may be unreadable.
    augment = MappingProxyType(
        {
            "shade_chance": 0.2,
            "flare_chance": 0.12,
            "restyle_chance": 0.1,
            "low_resolution_chance": 0.08,
            "cut_by_edge_chance": 0.1,
            "swing_blur_chance": 0.08,
            "swing_blur": (0.04, 0.25),
            "shake_blur_chance": 0.05,
            "shake_blur": (0.05, 0.2),
            "loose_framing_chance": 0.04,
            "camouflage_chance": 0.05,
            "real_skin_chance": 0.25,
        }
    )
    # Pasted hands mostly lie on rooms, so with the refiner's mix it takes furniture for hands.
    with_more_rooms = MappingProxyType({"no_hand": 0.34, "mined": 0.45, "rendered": 0.6})
    # Rendered scissors are left out unless their fingertips are this far apart, and they show two
    # blades or knuckles this wide. Otherwise paper seen edge-on reads as scissors. In hand sizes.
    least_gap, least_knuckles = 0.22, 0.25


class Shipped:
    """How the fine-tune becomes the shipped weights. These were chosen on the measuring sets."""

    tuned_share = MappingProxyType({"yolo": 0.5, "refiner": 0.75})  # the rest is the base's
    threshold = 0.7
    rule = LabelRule(clear_prob=0.75)
    arbiter = ArbiterSpec(
        "janken-arbiter.onnx",
        Arbiter.side,
        least_score=0.25,
        sure_score=0.85,
        sure_prob=0.9,
        vote=1.0,
        objectness_weight=0.3,
    )
