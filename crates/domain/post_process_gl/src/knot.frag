in vec3 seen_at;
in vec3 facing;
in float along;
out vec4 pixel;

const vec3 KEY_LIGHT = normalize(vec3(-0.5, 0.7, 0.6));
const vec3 RIM_LIGHT = normalize(vec3(0.8, -0.3, 0.3));

void main() {
    vec3 normal = normalize(facing);
    vec3 mirrored = reflect(normalize(seen_at), normal);
    vec3 lacquer = 0.36 + 0.34 * cos(along + vec3(0.0, 2.1, 4.2));
    float diffuse = 0.06 + 0.9 * max(0.0, dot(normal, KEY_LIGHT));
    float gloss = pow(max(0.0, dot(mirrored, KEY_LIGHT)), 90.0);
    gloss += 0.5 * pow(max(0.0, dot(mirrored, RIM_LIGHT)), 30.0);
    pixel = vec4(sqrt(lacquer * diffuse + gloss), 1.0);
}
