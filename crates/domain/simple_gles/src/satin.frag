in vec3 seen_at;
in vec3 facing;
in float height;
out vec4 pixel;

const vec3 LAMP = normalize(vec3(-0.5, 0.7, 0.6));

void main() {
    vec3 to_eye = normalize(-seen_at);
    vec3 normal = faceforward(normalize(facing), -to_eye, facing);

    vec3 cloth = mix(vec3(0.16, 0.01, 0.22), vec3(0.95, 0.16, 0.05), smoothstep(-0.5, 0.5, height));
    float diffuse = 0.12 + 0.88 * max(0.0, dot(normal, LAMP));
    float gloss = pow(max(0.0, dot(normal, normalize(LAMP + to_eye))), 60.0);
    float sheen = pow(max(0.0, 1.0 - dot(normal, to_eye)), 4.0);
    vec3 light = cloth * diffuse + gloss * vec3(0.8, 0.6, 0.35) + sheen * vec3(0.15, 0.2, 0.5);
    pixel = vec4(sqrt(light), 1.0);
}
