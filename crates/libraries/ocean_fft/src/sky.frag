in vec2 place;
out vec4 pixel;

void main() {
    vec3 ray = camera_ray(place);
    pixel = exposed(mix(far_water(ray), sky(ray), smoothstep(-0.006, 0.001, ray.y)));
}
