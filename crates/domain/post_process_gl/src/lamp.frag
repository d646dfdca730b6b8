in vec3 colour;
out vec4 pixel;

void main() {
    if (length(gl_PointCoord - 0.5) > 0.5) discard;
    pixel = vec4(colour, 1.0);
}
