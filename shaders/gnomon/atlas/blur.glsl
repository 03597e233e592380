// The depth that a Blur command writes at one texel. The four constants are Command::constants,
// and the host supplies gnomon_load, reading the texture that is not the command's target.
//
// A depth texture holds only 0 to 1, so a blurred exp(kz) is stored as the z that gives it. The
// receive-only form, exp(-kz), is within that range as it is.

// One source texel: its z, or in the receive-only form its exponential.
float gnomon_blur_source(vec2 texel, vec4 source, vec4 pass, vec4 form, vec4 lens) {
    float stored = gnomon_load(ivec2(source.xy + clamp(texel, vec2(0.0, 0.0), source.zw - 1.0)));
    bool first = pass.z != 0.0;
    float z = stored;
    if (first) {
        z = 1.0 - stored;
        if (lens.x != 0.0) {
            z = lens.y / (lens.y - stored);
        }
    }
    if (form.y == 0.0) {
        return z;
    }
    if (first && stored > 0.0) {
        return exp(-min(87.0, form.x * (z + form.z)));
    }
    return stored;
}

float gnomon_blur(vec2 pixel, vec4 source, vec4 pass, vec4 form, vec4 lens) {
    vec2 direction = vec2(pass.z, 1.0 - pass.z);
    vec2 to_source = source.zw / pass.xy;
    float radius = 0.5 * (pass.w - 1.0);
    float sigma = max(radius / 3.0, 1e-3);
    float sum = 0.0;
    float total = 0.0;
    float deepest = 0.0;  // exp(kz) would overflow, so the sum is kept relative to this z
    // Neighbouring samples of the Gaussian pair up, from each end inwards, into one bilinear tap.
    int pairs = int(0.5 * radius);
    for (int tap = -pairs; tap <= pairs; tap++) {
        vec2 places = 2.0 * float(tap) - vec2(0.0, sign(float(tap)));
        vec2 weights = exp(-0.5 * places * places / (sigma * sigma)) * vec2(1.0, abs(sign(float(tap))));
        float weight = weights.x + weights.y;
        vec2 place = (pixel - source.xy + direction * dot(places, weights) / weight) * to_source - 0.5;
        vec2 corner = floor(place);
        vec2 share = place - corner;
        for (int i = 0; i < 4; i++) {
            vec2 side = vec2(float(i & 1), float(i >> 1));
            vec2 shares = mix(1.0 - share, share, side);
            float part = weight * shares.x * shares.y;
            float value = gnomon_blur_source(corner + side, source, pass, form, lens);
            if (form.y != 0.0) {
                sum += part * value;
            } else if (part > 0.0) {
                float deeper = max(deepest, value);
                sum = sum * exp(form.x * (deepest - deeper)) + part * exp(form.x * (value - deeper));
                deepest = deeper;
            }
        }
        total += weight;
    }
    if (form.y == 0.0) {
        return clamp(log(sum / total) / form.x + deepest, 0.0, 1.0);
    }
    return sum / total;
}
