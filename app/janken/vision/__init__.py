"""From a camera, clip or photo to labelled, tracked hands."""
