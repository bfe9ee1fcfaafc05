#version 330
// Skin is painted from the arm's rest position: see `Rig.skin_map` for `map`.
uniform vec3 skin, palm, nail, cloth, trinket, grain_seed;
uniform float cuff, watch, ring, tattoo, stripes, wrinkles, gloss;
uniform vec3 key_direction, key, fill_direction, fill, rim_direction, rim, ambient;
uniform float exposure;
uniform sampler2DShadow shadows;
in vec3 position, normal, rest, map, shadow_position;
in float openness;
out vec4 colour;

float noise(vec3 p) {
    p += grain_seed;
    vec3 wave = sin(p + 1.7 * sin(p.yzx * 1.31 + 1.0));
    return (wave.x * wave.y + wave.y * wave.z + wave.z * wave.x) * 0.6;
}

float line(float offset, float width) {
    return 1.0 - smoothstep(0.0, width, abs(offset));
}

float palm_lines(vec2 p) {
    float heart = line(p.y - 0.72 - 0.5 * (p.x + 0.25) * (p.x + 0.25), 0.022) * step(p.x, 0.2);
    float head = line(p.y - 0.66 - 0.45 * p.x + 0.3 * p.x * p.x, 0.02) * step(-0.28, p.x);
    float life = line(length((p - vec2(0.42, 0.28)) * vec2(1.0, 0.9)) - 0.42, 0.024);
    return max(max(heart, head), max(life * step(0.05, p.y), line(p.y - 0.02, 0.025)));
}

float key_visibility() {
    float lit = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = (vec2(corner & 1, corner >> 1) - 0.5) * 0.012;
        lit += texture(shadows, shadow_position + vec3(offset, -0.003));
    }
    return lit / 4.0;
}

void main() {
    float along = map.x;
    float coarse = noise(rest * 6.0), medium = noise(rest * 19.0), fine = noise(rest * 55.0);
    float on_hand = smoothstep(-0.25, 0.1, rest.y);
    float inside = smoothstep(-0.15, 0.45, map.y), outside = smoothstep(0.1, 0.6, -map.y);

    float wobble = along + 0.035 * medium;
    float joint = max(line(along - 1.0, 0.3), line(along - 2.0, 0.22));
    float creases = max(line(wobble - 0.45, 0.07), max(line(wobble - 1.0, 0.09), line(wobble - 2.0, 0.08)));
    creases = max(creases, palm_lines(rest.xy + 0.015 * coarse) * step(along, 0.3)) * inside;
    creases += outside * joint * (0.35 + 0.35 * sin(wobble * 34.0));
    float knuckle = outside * line(along, 0.45);
    float back = outside * smoothstep(0.15, 0.7, rest.y) * (1.0 - smoothstep(-0.1, 0.4, along));
    float tendons = back * cos(rest.x / (0.45 + 0.55 * rest.y) * 29.0);
    float veins = outside * line(noise(rest * vec3(7, 3, 7)), 0.16) * step(along, -0.3);

    vec3 albedo = mix(skin, palm, inside * (0.3 + 0.7 * on_hand));
    albedo *= 1.0 + wrinkles * (0.1 * coarse * vec3(0.6, 1.2, 1.2) + 0.06 * medium + 0.05 * fine);
    float flush = 0.5 * outside * joint + 0.4 * knuckle + 0.45 * smoothstep(2.0, 3.0, along);
    albedo *= 1.0 - wrinkles * (flush * vec3(0.15, 0.36, 0.36) + creases * vec3(0.3, 0.42, 0.45));
    albedo *= 1.0 - wrinkles * veins * vec3(0.14, 0.08, 0.03);
    float ink = tattoo * step(0.1, noise(rest * 2.0)) * line(noise(rest * 11.0), 0.3);
    albedo *= 1.0 - 0.8 * ink * (1.0 - inside * on_hand);
    float height = wrinkles * (0.009 * tendons + 0.004 * veins - 0.005 * creases + 0.0018 * medium);
    height += 0.007 * coarse;

    float on_nail = smoothstep(2.4, 2.52, along) * smoothstep(0.5, 0.66, -map.y);
    albedo = mix(albedo, nail, on_nail);
    float shine = gloss * (1.0 + on_nail + 0.4 * fine);
    if (abs(rest.y + 0.25) < watch || (abs(map.z - ring) < 0.3 && abs(along - 0.62) < 0.1)) {
        albedo = trinket * (1.0 + 0.4 * medium);
        shine = 0.4;
    }
    if (rest.y < cuff) {
        albedo = cloth * (1.0 + 0.15 * fine) + 0.3 * step(0.3, sin(rest.y * stripes));
        height = 0.04 * noise(rest * vec3(3, 9, 3));
        shine = 0.0;
    }

    // Tilt the normal by the slope of `height` across the screen.
    vec3 n = normalize(normal), dx = dFdx(position), dy = dFdy(position);
    vec3 across = cross(dy, n), up = cross(n, dx);
    float area = dot(dx, across);
    vec3 slope = (dFdx(height) * across + dFdy(height) * up) * sign(area) / (abs(area) + 1e-9);
    n = normalize(n - clamp(slope, -0.5, 0.5));

    vec3 eye = normalize(-position);
    float visible = key_visibility(), grazing = pow(1.0 - clamp(dot(n, eye), 0.0, 1.0), 2.0);
    vec3 wrap = vec3(0.32, 0.16, 0.12);  // red light travels farthest under the skin
    vec3 light = key * max((dot(n, key_direction) + wrap) / (1.0 + wrap), 0.0)
        * mix(vec3(0.12, 0.05, 0.04), vec3(1), visible);
    light += fill * max(dot(n, fill_direction), 0.0) * openness;
    light += ambient * (0.85 + 0.3 * n.y) * pow(vec3(openness), vec3(1.0, 1.3, 1.4));
    float highlight = pow(max(dot(n, normalize(eye + key_direction)), 0.0), 18.0) * visible;
    vec3 sheen = shine * (key * highlight + ambient * grazing * openness);
    sheen += rim * grazing * max(dot(n, rim_direction) + 0.25, 0.0) * openness * (albedo + 0.25);
    colour = vec4(pow(clamp((albedo * light + sheen) * exposure, 0.0, 1.0), vec3(1.0 / 2.2)), 1);
}
