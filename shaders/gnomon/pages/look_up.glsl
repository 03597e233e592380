// Finds a receiver's page, and filters there.

// `light` is the row of the light's paged record.
float gnomon_look_up_pages(uint light, GnomonReceiver receiver) {
    if (!gnomon_page_reaches(light, receiver.position, 1.001)) {
        return 1.0;
    }
    GnomonSite site = gnomon_page_site(light, receiver);
    if (!site.inside) {
        return 1.0;
    }
    return gnomon_filter(site, receiver, GNOMON_PCF | GNOMON_HARD);
}
