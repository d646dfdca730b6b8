flat in vec3 paint;
out vec4 pixel;

void main() {
    vec3 hit = hit_sphere();
    vec3 normal = direction_from_view((hit - seen.xyz) / seen.w);
    vec3 point = camera_position() + direction_from_view(hit);
    vec3 to_lamp = normalize(lamp - point);
    vec3 halfway = normalize(to_lamp - direction_from_view(normalize(hit)));

    float direct = lit(point + 0.006 * normal, 0.002);
    float diffuse = max(dot(normal, to_lamp), 0.0);
    float gloss = 0.5 * pow(max(dot(normal, halfway), 0.0), 48.0);
    // The sky is above, and the other spheres hide it from the sides.
    float open = (0.6 + 0.4 * normal.y) * (0.35 + 0.65 * dot(normal, halfway) * dot(normal, halfway));
    pixel = for_the_screen(paint * 1.5 * SKY_COLOUR * open + LAMP_COLOUR * direct * (0.85 * paint * diffuse + gloss));
}
