// The empty box, behind streamlines.

void main()
{
    show(0.7 * studio(view_ray(place)));
}
