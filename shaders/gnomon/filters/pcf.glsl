// The default filter: nine bilinear comparisons over an ellipse that covers both the pixel and a
// texel or so. The first keeps edges antialiased where texels are small or the surface is seen at a
// slant; the second hides the texels where they are large.

// Radii of the ellipse's two parts. An edge's ramp is then never narrower than a pixel.
const float GNOMON_PCF_PIXELS = 0.52;
const float GNOMON_PCF_TEXELS = 0.5;

// The symmetric matrix (x y; y z) that takes the unit circle to that ellipse, in texels.
vec3 gnomon_pcf_ellipse(GnomonSite site) {
    vec2 a = site.across * GNOMON_PCF_PIXELS;
    vec2 b = site.down * GNOMON_PCF_PIXELS;
    vec3 identity = vec3(1.0, 0.0, 1.0);
    vec3 squared = a.xxy * a.xyy + b.xxy * b.xyy + identity * (GNOMON_PCF_TEXELS * GNOMON_PCF_TEXELS);
    // The square root of a 2x2 matrix, by Cayley-Hamilton.
    float root = sqrt(max(squared.x * squared.z - squared.y * squared.y, 0.0));
    return (squared + identity * root) / sqrt(squared.x + squared.z + 2.0 * root);
}

// Four taps, a quarter turn apart.
float gnomon_pcf_ring(GnomonSite site, vec3 ellipse, vec2 first) {
    vec2 a = ellipse.xy * first.x + ellipse.yz * first.y;
    vec2 b = ellipse.yz * first.x - ellipse.xy * first.y;
    GnomonSite lifted = site;
    lifted.depth += site.bend * length(first);
    return 0.25 * (gnomon_compare(lifted, a) + gnomon_compare(lifted, -a) +
                   gnomon_compare(lifted, b) + gnomon_compare(lifted, -b));
}

// `centre` is the comparison at the receiver.
float gnomon_pcf(GnomonSite site, float centre) {
    vec3 ellipse = gnomon_pcf_ellipse(site);
    // The rings are turned so that the taps are evenly spaced along either axis.
    float outer = gnomon_pcf_ring(site, ellipse, vec2(0.96, 0.66));
    float lit = centre;
    // In a small ellipse those five have read every texel that matters, so agreement settles it.
    if (ellipse.x + ellipse.z >= 2.2 || outer != centre || fract(centre) != 0.0) {
        lit = 0.2 * centre + 0.36 * outer + 0.44 * gnomon_pcf_ring(site, ellipse, vec2(0.48, -0.24));
    }
    return lit;
}
