out vec4 pixel;

void main() {
    pixel = vec4(length(hit_sphere()));
}
