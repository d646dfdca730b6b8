in vec3 place;
in vec3 facing;
in vec3 corner;
in float nearness;
uniform bool is_lit;  // or else the normals show as colours
uniform bool has_wireframe;
out vec4 pixel;

void main() {
    vec3 normal = normalize(facing);
    vec3 light = normalize(vec3(-0.45, 0.65, 0.6));
    vec3 paint = mix(vec3(1.0, 0.36, 0.06), vec3(0.05, 0.50, 0.75), smoothstep(0.5, 0.68, length(place)));
    float diffuse = 0.10 + 0.95 * max(dot(normal, light), 0.0);
    float gloss = pow(max(dot(normal, normalize(light + vec3(0.0, 0.0, 1.0))), 0.0), 60.0);
    float rim = pow(1.0 - abs(normal.z), 3.0);
    vec3 shaded = paint * diffuse + 0.6 * gloss + rim * vec3(0.10, 0.20, 0.35);
    shaded *= mix(0.12, 1.0, smoothstep(-0.9, 0.4, nearness));

    vec3 colour = is_lit ? pow(shaded, vec3(1.0 / 1.8)) : 0.5 + 0.5 * normal;
    vec3 from_side = corner / max(fwidth(corner), 1e-6);
    float line = 1.0 - smoothstep(0.2, 0.9, min(from_side.x, min(from_side.y, from_side.z)));
    pixel = vec4(has_wireframe ? mix(0.35 * colour, vec3(1.0), line) : colour, 1.0);
}
