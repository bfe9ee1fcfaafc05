#version 330
uniform mat4 to_screen;
uniform mat4 to_shadow;
in vec3 in_position, in_normal, in_rest, in_map;
in float in_openness;
out vec3 position, normal, rest, map, shadow_position;
out float openness;

void main() {
    position = in_position;
    normal = in_normal;
    rest = in_rest;
    map = in_map;
    openness = in_openness;
    // Stepping off the surface keeps it from shadowing itself.
    shadow_position = (to_shadow * vec4(in_position + 0.035 * in_normal, 1)).xyz * 0.5 + 0.5;
    gl_Position = to_screen * vec4(in_position, 1);
}
