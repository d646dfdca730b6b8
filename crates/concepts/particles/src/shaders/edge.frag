out vec4 pixel;

void main() {
    pixel = vec4(0.42, 0.46, 0.54, 1.0);
}
