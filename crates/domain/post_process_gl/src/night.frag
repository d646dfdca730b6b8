in vec2 place;
out vec4 pixel;

void main() {
    float up = camera_ray(place).y;
    pixel = vec4(mix(vec3(0.17, 0.05, 0.16), vec3(0.01, 0.03, 0.12), smoothstep(-0.7, 0.3, up)), 1.0);
}
