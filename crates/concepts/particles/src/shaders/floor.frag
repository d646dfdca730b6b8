in vec2 place;
out vec4 pixel;

const vec3 DARK = vec3(0.004, 0.005, 0.010);

void main() {
    vec3 eye = camera_position();
    vec3 ray = camera_ray(place);
    vec3 light = DARK;
    if (eye.y > -1.0 && ray.y < 0.0) {
        vec3 point = eye + ray * (-1.0 - eye.y) / ray.y;
        float pool = exp(-0.3 * dot(point.xz, point.xz));
        light += 0.16 * pool * (SKY_COLOUR + 0.8 * LAMP_COLOUR * lit(point, 0.004));
    }
    pixel = for_the_screen(light);
}
