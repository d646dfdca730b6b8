const vec3 SUN = normalize(vec3(0.30, 0.13, -1.0));
const vec3 DEEP_WATER = vec3(0.002, 0.022, 0.042);

// The evening's light from a direction above the horizon.
vec3 sky(vec3 direction) {
    float up = max(direction.y, 0.0);
    float from_sun = distance(direction, SUN);
    vec3 low = mix(vec3(1.5, 0.62, 0.20), vec3(0.42, 0.36, 0.48), smoothstep(0.1, 1.1, from_sun));
    vec3 light = mix(vec3(0.05, 0.17, 0.42), low, exp(-7.0 * up));
    light += vec3(1.6, 0.9, 0.35) * exp(-11.0 * from_sun);
    return light + vec3(60.0, 40.0, 18.0) * (1.0 - smoothstep(0.018, 0.026, from_sun));
}

// Water too far away to show its waves. Those that face the eye mirror the sky above the horizon.
vec3 far_water(vec3 direction) {
    vec3 level = normalize(vec3(direction.x, 0.0, direction.z));
    float glitter = exp(-14.0 * distance(level.xz, SUN.xz));
    vec3 mirrored = sky(normalize(level + vec3(0.0, 0.26, 0.0)));
    return DEEP_WATER + 0.45 * mirrored + vec3(1.3, 0.7, 0.25) * glitter;
}

// From light of any strength to what a screen can show.
vec4 exposed(vec3 light) {
    return vec4(pow(1.0 - exp(-1.3 * light), vec3(1.0 / 2.2)), 1.0);
}
