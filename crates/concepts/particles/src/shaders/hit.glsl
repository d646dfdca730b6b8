flat in vec4 seen;
in vec3 ray;

// Where this pixel's ray meets the sphere, in view space. It gives the pixel that point's depth.
vec3 hit_sphere() {
    vec3 direction = normalize(ray);
    vec3 nearest = direction * dot(direction, seen.xyz);
    float inside = seen.w * seen.w - dot(nearest - seen.xyz, nearest - seen.xyz);
    if (inside < 0.0) discard;
    vec3 hit = nearest - direction * sqrt(inside);
    vec4 clip = view_to_clip(hit);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
    return hit;
}
