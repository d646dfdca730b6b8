layout(location = 0) in vec3 colour;
layout(location = 0) out vec4 pixel;

void main() {
    if (distance(gl_PointCoord, vec2(0.5)) > 0.55) {
        discard;
    }
    pixel = vec4(colour, 1.0);
}
