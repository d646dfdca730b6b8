uniform vec3 camera;    // yaw, pitch and distance
uniform vec2 viewport;  // in pixels

vec2 turn(vec2 point, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

// From the scene to clip space. The result's w is the distance in front of the camera.
vec4 project(vec3 point) {
    point.zx = turn(point.zx, camera.x);
    point.yz = turn(point.yz, camera.y);
    float depth = camera.z - point.z;
    float nearest = 0.01 * camera.z;
    vec2 across = sqrt(3.0) * point.xy * vec2(viewport.y / viewport.x, 1.0);
    return vec4(across, depth - 2.0 * nearest, depth);
}
