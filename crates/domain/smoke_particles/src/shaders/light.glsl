uniform vec3 light;  // where it is. It looks at the origin

// Where the light buffer has a point of the scene.
vec2 in_light_buffer(vec3 point) {
    vec3 back = normalize(light);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), back));
    vec3 way = point - light;
    vec2 across = vec2(dot(way, right), dot(way, cross(back, right))) / max(-dot(way, back), 0.01);
    return 0.5 + 0.5 * FOCAL_LENGTH * across;
}
