// Finds a receiver's page, and filters there.

// `light` is the row of the light's paged record.
float gnomon_look_up_pages(uint light, GnomonReceiver receiver) {
    float lit = 1.0;
    if (gnomon_page_reaches(light, receiver.position, 1.001)) {
        GnomonSite site = gnomon_page_site(light, receiver);
        if (site.inside) {
            lit = gnomon_filter(site, receiver, GNOMON_PCF | GNOMON_HARD);
        }
    }
    return lit;
}
