// The page must be readable without JavaScript, so each script creates the controls that it needs.
"use strict";
{% include "elements.js" %}
{% include "search.js" %}
{% include "downloads.js" %}
{% include "maps.js" %}
{% include "comparison_plots.js" %}
{% include "comparison.js" %}
{% include "navigation.js" %}
