// parameters.y is 1 to draw in red alone.
layout(location = 0) in vec3 place;
layout(location = 1) in vec3 upward;
layout(location = 0) out vec4 pixel;

// An evening sky, with the sun low behind the pond.
vec3 sky(vec3 direction) {
    float sunward = max(dot(direction, normalize(vec3(0.3, 0.55, -0.8))), 0.0);
    vec3 air = mix(vec3(1.0, 0.50, 0.30), vec3(0.15, 0.50, 0.90), smoothstep(0.0, 0.75, direction.y));
    return air + vec3(3.2, 2.2, 0.6) * pow(sunward, 14.0);
}

void main() {
    vec3 to_eye = normalize(camera_position() - place);
    vec3 normal = normalize(upward);
    normal *= sign(dot(normal, to_eye));

    vec3 water = mix(vec3(0.01, 0.08, 0.25), vec3(0.03, 0.55, 0.62), smoothstep(-0.04, 0.04, place.y));
    // Water mirrors more of the sky at a shallow angle.
    float mirrored = 0.24 + 0.76 * pow(1.0 - dot(normal, to_eye), 3.0);
    vec3 colour = mix(water, sky(reflect(-to_eye, normal)), mirrored);
    pixel = vec4(mix(colour, vec3(1.0, 0.0, 0.0), parameters.y), 1.0);
}
